sources += files(
  'archives.c',
  'rumen.c',
  'sls.c',
  'swf.c',
  'swim.c',
  'synth.c',
)

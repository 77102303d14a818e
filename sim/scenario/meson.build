sources += files(
  'draft.c',
  'edit.c',
  'fingerprint.c',
  'scenario.c',
  'slips.c',
)
subdir('keys')
subdir('replay')

sources += files(
  'queues.c',
  'recording.c',
  'replay.c',
)

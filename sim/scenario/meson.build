sources += files(
  'draft.c',
  'edit.c',
  'fingerprint.c',
  'refreshes.c',
  'resources.c',
  'scenario.c',
  'slips.c',
)
subdir('keys')
subdir('replay')

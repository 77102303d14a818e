sources += files(
  'acls.c',
  'app_limits.c',
  'capacity.c',
  'creation.c',
  'masters.c',
  'stopped.c',
  'survey.c',
  'traps.c',
  'user_limit.c',
)

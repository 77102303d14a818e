sources += files(
  'applications.c',
  'apps_reply.c',
  'history.c',
  'rm_log.c',
)

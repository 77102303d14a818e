cli_sources = files(
  'arguments.c',
  'console.c',
  'main.c',
  'outputs.c',
  'process.c',
  'session.c',
  'trace_out.c',
)
subdir('commands')

# A sanitizer brings its own allocator, and in a static program there is no other to pass a call on to.
is_sanitized = get_option('b_sanitize') != 'none' or ' '.join(get_option('c_args')).contains('-fsanitize')
if not is_sanitized and not get_option('prefer_static')
  cli_sources += files('checked_malloc.c')
  libraries += dependency('dl')
endif

sources += files(
  'formats.c',
  'groups.c',
  'ini.c',
  'input.c',
  'moments.c',
  'options.c',
  'pasted.c',
  'properties.c',
  'rule_file.c',
  'scenario_ini.c',
  'templates.c',
)
subdir('archives')
subdir('exports')
subdir('history')
subdir('tables')
subdir('xml')

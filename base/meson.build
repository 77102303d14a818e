sources += files('error.c', 'findings.c', 'settings.c')
subdir('containers')
subdir('text')

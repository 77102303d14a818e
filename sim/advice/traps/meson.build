sources += files('access.c', 'capacity.c', 'creation.c', 'limits.c', 'survey.c', 'traps.c')

sources += files('access.c', 'capacity.c', 'creation.c', 'limits.c', 'preemption.c', 'rehearsal.c', 'resources.c', 'survey.c', 'traps.c')

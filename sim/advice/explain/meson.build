sources += files('details.c', 'steps.c', 'story.c', 'tasks.c', 'waits.c')

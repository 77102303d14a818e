sources += files('details.c', 'steps.c', 'story.c', 'waits.c')

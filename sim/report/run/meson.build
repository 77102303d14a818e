sources += files('files.c', 'report.c', 'timeline.c', 'verdict.c')

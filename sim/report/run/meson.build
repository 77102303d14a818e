sources += files('case.c', 'files.c', 'report.c', 'timeline.c', 'verdict.c')

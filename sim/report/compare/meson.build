sources += files('data.c', 'report.c', 'verdict.c')

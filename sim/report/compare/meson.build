sources += files('data.c', 'phrases.c', 'report.c', 'verdict.c')

sources += files('data.c', 'report.c')

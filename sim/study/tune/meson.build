sources += files('explore.c', 'judge.c', 'parameter.c', 'tune.c')

sources += files('answer.c', 'sampling.c', 'search.c', 'steps.c', 'threshold.c')

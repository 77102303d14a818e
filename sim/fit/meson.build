sources += files('classes.c', 'distributions.c', 'fit.c', 'jobs.c', 'stream.c', 'timing.c')

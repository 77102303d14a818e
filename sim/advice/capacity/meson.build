sources += files('bursts.c', 'fits.c', 'simulator.c')

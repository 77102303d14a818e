simulation_sources += files('between_queues.c', 'ideal.c', 'preemption.c')

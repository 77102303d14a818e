simulation_sources += files(
  'app_ideal.c',
  'app_order.c',
  'between_queues.c',
  'ideal.c',
  'preemption.c',
  'selection.c',
  'within_queue.c',
)

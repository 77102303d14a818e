sources += files(
  'acl.c',
  'capacities.c',
  'capacity_value.c',
  'cluster_keys.c',
  'config.c',
  'directory.c',
  'mapping.c',
  'preemption_keys.c',
  'queue_keys.c',
  'queue_spec.c',
  'reader.c',
  'unmodelled.c',
)

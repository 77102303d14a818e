simulation_sources += files(
  'attempts.c',
  'clients.c',
  'monitor.c',
  'observer.c',
  'records.c',
  'trial.c',
)

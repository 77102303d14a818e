sources += files(
  'document.c',
  'hadoop_xml.c',
)

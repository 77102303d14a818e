<configuration>
<property><name>yarn.resource-types</name><value>yarn.io/gpu,yarn.io/fpga</value></property>
</configuration>

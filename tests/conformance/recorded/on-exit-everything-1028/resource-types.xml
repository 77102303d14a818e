<configuration>
<property><name>yarn.resource-types</name><value>yarn.io/gpu</value></property>
<property><name>yarn.resource-types.yarn.io/gpu.maximum-allocation</name><value>2</value></property>
</configuration>

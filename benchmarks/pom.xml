<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.offstage</groupId>
    <artifactId>offstage</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>JMH benchmarks and the performance report.</description>

  <properties>
    <module.name>dev.offstage.benchmarks</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.offstage</groupId>
      <artifactId>demo-kinematic</artifactId>
    </dependency>
  </dependencies>
</project>

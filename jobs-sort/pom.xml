<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mrspec</groupId>
    <artifactId>mrspec-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mrspec-jobs-sort</artifactId>
  <description>Secondary sort of a table</description>

  <dependencies>
    <dependency>
      <groupId>io.mrspec</groupId>
      <artifactId>mrspec-core</artifactId>
    </dependency>
  </dependencies>
</project>

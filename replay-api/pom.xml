<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>replay-api</artifactId>
  <description>The public Java API.</description>

  <dependencies>
    <dependency>
      <groupId>reprise</groupId>
      <artifactId>trace-converters</artifactId>
    </dependency>
    <dependency>
      <groupId>reprise</groupId>
      <artifactId>workloads</artifactId>
    </dependency>
    <dependency>
      <groupId>reprise</groupId>
      <artifactId>replay-reports</artifactId>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.crosscheck</groupId>
    <artifactId>crosscheck-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>crosscheck-architecture-tests</artifactId>
  <description>Holds the boundaries between modules and packages.</description>

  <dependencies>
    <dependency>
      <groupId>dev.crosscheck</groupId>
      <artifactId>crosscheck-bootstrap</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

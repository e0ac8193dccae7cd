<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.crosscheck</groupId>
    <artifactId>crosscheck-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>crosscheck-application</artifactId>
  <description>The use cases, their ports, and the in-memory engine.</description>

  <dependencies>
    <dependency>
      <groupId>dev.crosscheck</groupId>
      <artifactId>crosscheck-domain</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Shares the contract suites with the modules whose adapters must pass them. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- The launcher's build compiles no tests, but Maven still looks for this jar. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

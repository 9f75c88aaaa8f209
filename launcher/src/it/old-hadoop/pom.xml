<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mrspec</groupId>
    <artifactId>mrspec-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../../pom.xml</relativePath>
  </parent>

  <artifactId>mrspec-old-hadoop</artifactId>
  <description>Tests the package against a mini cluster of an older Hadoop</description>

  <properties>
    <built>${project.basedir}/../../../${build.folder}</built>
    <cluster.version>3.3.6</cluster.version>
    <!-- What Hadoop 3.3.6 and 3.4 bring. -->
    <jackson.version>2.12.7</jackson.version>
  </properties>

  <dependencies>
    <dependency>
      <!-- Only for its mini cluster. None of its libraries may stand in for the cluster's. -->
      <groupId>io.mrspec</groupId>
      <artifactId>mrspec-launcher</artifactId>
      <version>${project.version}</version>
      <scope>system</scope>
      <systemPath>${built}/mrspec-launcher-${project.version}.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <version>${cluster.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.24.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <mrspec.package>${built}/mrspec-${project.version}.tar.gz</mrspec.package>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

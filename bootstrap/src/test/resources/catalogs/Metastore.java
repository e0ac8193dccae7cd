import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hive.HiveCatalog;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Hive's metastore on loopback, which its own main method cannot be told, with one Iceberg table.
 * Runs from source on Spark's jars. Arguments: a port, and the metadata file of shop.orders.
 */
public class Metastore {
  public static void main(String[] arguments) throws Exception {
    HiveConf settings = new HiveConf();
    settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.set("datanucleus.schema.autoCreateAll", "true");
    settings.set("hive.metastore.schema.verification", "false");
    settings.set("hive.metastore.try.direct.sql", "false");
    settings.set("hive.metastore.warehouse.dir", Path.of("warehouse").toUri().toString());
    settings.set("iceberg.engine.hive.lock-enabled", "false");
    var handler =
        RetryingHMSHandler.getProxy(
            settings, new HiveMetaStore.HMSHandler("test", settings, false), false);
    var socket =
        new TServerSocket(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])));
    var server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)));
    new Thread(server::serve).start();

    try {
      Map<String, String> properties = Map.of("uri", "thrift://127.0.0.1:" + arguments[0]);
      var catalog = (HiveCatalog) CatalogUtil.buildIcebergCatalog("hive", properties, settings);
      catalog.createNamespace(Namespace.of("shop"));
      catalog.registerTable(TableIdentifier.of("shop", "orders"), arguments[1]);
      Files.createFile(Path.of("ready"));
    } catch (Throwable e) {
      e.printStackTrace();
      System.exit(1);
    }
  }
}

package dev.troupe.benchmarks.peer;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spark in local mode. It is called by reflection, so that building Troupe does not download it. */
public final class SparkEngine implements SqlEngine {
    private static final String PACKAGE = "org.apache.spark.sql.";

    private final Object session;
    private final Method sql;
    private final Method collect;
    private final Method size;
    private final Method get;

    public SparkEngine(Path scratch) throws ReflectiveOperationException {
        String cores = Integer.toString(Runtime.getRuntime().availableProcessors());
        Map.ofEntries(
                        Map.entry("spark.master", "local[" + cores + "]"),
                        Map.entry("spark.sql.shuffle.partitions", cores),
                        Map.entry("spark.sql.adaptive.enabled", "true"),
                        Map.entry("spark.sql.cbo.enabled", "true"),
                        Map.entry("spark.sql.cbo.joinReorder.enabled", "true"),
                        Map.entry("spark.sql.autoBroadcastJoinThreshold", "64m"),
                        Map.entry("spark.sql.datetime.java8API.enabled", "true"),
                        Map.entry(
                                "spark.sql.warehouse.dir",
                                scratch.resolve("spark-warehouse").toString()),
                        Map.entry("spark.ui.enabled", "false"),
                        Map.entry("spark.driver.host", "127.0.0.1"),
                        Map.entry("spark.driver.bindAddress", "127.0.0.1"),
                        Map.entry("spark.log.level", "ERROR"))
                .forEach(System::setProperty);
        Class<?> sessions = Class.forName(PACKAGE + "SparkSession");
        Object builder = sessions.getMethod("builder").invoke(null);
        session = builder.getClass().getMethod("getOrCreate").invoke(builder);
        sql = sessions.getMethod("sql", String.class);
        collect = Class.forName(PACKAGE + "Dataset").getMethod("collectAsList");
        size = Class.forName(PACKAGE + "Row").getMethod("size");
        get = Class.forName(PACKAGE + "Row").getMethod("get", int.class);
    }

    @Override
    public List<List<@Nullable Object>> run(String text) throws SQLException {
        try {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (Object row : (List<?>) collect.invoke(sql.invoke(session, text))) {
                List<@Nullable Object> values = new ArrayList<>();
                for (int column = 0, width = (Integer) size.invoke(row); column < width; column++) {
                    values.add(get.invoke(row, column));
                }
                rows.add(values);
            }
            return rows;
        } catch (ReflectiveOperationException e) {
            throw new SQLException(text, e);
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            session.getClass().getMethod("stop").invoke(session);
        } catch (ReflectiveOperationException e) {
            throw new SQLException(e);
        }
    }
}

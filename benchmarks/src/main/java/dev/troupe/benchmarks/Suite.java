package dev.troupe.benchmarks;

import dev.troupe.types.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Tables and the queries over them. */
public interface Suite {
    String name();

    /** The scale factor; 1 is about a gigabyte of text. */
    double scale();

    /** The name and the scale, such as {@code tpch-1}. */
    default String title() {
        return name() + "-" + BigDecimal.valueOf(scale()).stripTrailingZeros().toPlainString();
    }

    /** Each table's columns, by the table's name. */
    Map<String, StructType> tables();

    /** A table's rows, as {@link dev.troupe.Row} holds values. They are generated as they are read. */
    Stream<Object[]> rows(String table);

    /** Each query's text in Spark's dialect, by its name and in order. */
    Map<String, String> queries() throws IOException;

    /** Reads queries from a folder of Spark's test jar. */
    static Map<String, String> queryFiles(String folder, List<String> names) throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        for (String name : names) {
            try (InputStream text =
                    Objects.requireNonNull(Suite.class.getResourceAsStream("/" + folder + "/" + name + ".sql"))) {
                queries.put(name, new String(text.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        return queries;
    }
}

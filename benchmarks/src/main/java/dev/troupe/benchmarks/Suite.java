package dev.troupe.benchmarks;

import dev.troupe.types.StructType;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;

/** Tables and the queries over them. */
public interface Suite {
    String name();

    /** Each table's columns, by the table's name. */
    Map<String, StructType> tables();

    /** A table's rows, as {@link dev.troupe.Row} holds values. They are generated as they are read. */
    Stream<Object[]> rows(String table);

    /** Each query's text in Spark's dialect, by its name and in order. */
    Map<String, String> queries() throws IOException;
}

package dev.troupe.benchmarks;

import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** TPC-DS, with text as {@code STRING} and the 103 query texts of Spark's own tests. */
public record Tpcds(double scale) implements Suite {
    private static final int TEMPLATES = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    @Override
    public String name() {
        return "tpcds";
    }

    @Override
    public Map<String, StructType> tables() {
        Map<String, StructType> tables = new LinkedHashMap<>();
        for (Table table : Table.getBaseTables()) {
            if (table != Table.DBGEN_VERSION) {
                tables.put(
                        table.getName(),
                        new StructType(Arrays.stream(table.getColumns())
                                .map(Tpcds::field)
                                .toList()));
            }
        }
        return tables;
    }

    @Override
    public Stream<Object[]> rows(String name) {
        Table table = Table.getTable(name);
        Column[] columns = table.getColumns();
        Results results = Results.constructResults(
                table, Session.getDefaultSession().withScale(scale).withTable(table));
        return StreamSupport.stream(results.spliterator(), false).map(rows -> {
            List<String> texts = rows.getFirst();
            Object[] values = new Object[columns.length];
            Arrays.setAll(values, i -> value(columns[i].getType(), texts.get(columns[i].getPosition())));
            return values;
        });
    }

    @Override
    public Map<String, String> queries() throws IOException {
        return Suite.queryFiles(
                name(),
                IntStream.rangeClosed(1, TEMPLATES)
                        .boxed()
                        .flatMap(number -> IN_TWO_PARTS.contains(number)
                                ? Stream.of("q" + number + "a", "q" + number + "b")
                                : Stream.of("q" + number))
                        .toList());
    }

    private static StructField field(Column column) {
        ColumnType type = column.getType();
        // The queries follow the first version of the schema, which had this name.
        String name = column.getName().replace("c_last_review_date_sk", "c_last_review_date");
        return new StructField(
                name,
                switch (type.getBase()) {
                    case IDENTIFIER -> Primitive.BIGINT;
                    case INTEGER -> Primitive.INT;
                    case DATE -> Primitive.DATE;
                    case DECIMAL ->
                        new DecimalType(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
                    case VARCHAR, CHAR, TIME -> Primitive.STRING;
                });
    }

    private static @Nullable Object value(ColumnType type, @Nullable String text) {
        if (text == null) {
            return null;
        }
        return switch (type.getBase()) {
            case IDENTIFIER -> Long.valueOf(text);
            case INTEGER -> Integer.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.getScale().orElseThrow());
            case VARCHAR, CHAR, TIME -> text;
        };
    }
}

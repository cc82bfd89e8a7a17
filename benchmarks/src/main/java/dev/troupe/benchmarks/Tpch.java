package dev.troupe.benchmarks;

import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** TPC-H, with money as {@code DECIMAL(15,2)} and the query text of Spark's own tests. */
public record Tpch(double scale) implements Suite {
    private static final int QUERIES = 22;
    private static final DecimalType MONEY = new DecimalType(15, 2);

    @Override
    public String name() {
        return "tpch";
    }

    @Override
    public Map<String, StructType> tables() {
        Map<String, StructType> tables = new LinkedHashMap<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            tables.put(
                    table.getTableName(),
                    new StructType(table.getColumns().stream()
                            .map(column -> new StructField(column.getColumnName(), type(column)))
                            .toList()));
        }
        return tables;
    }

    @Override
    public Stream<Object[]> rows(String table) {
        return rows(TpchTable.getTable(table));
    }

    @Override
    public Map<String, String> queries() throws IOException {
        return Suite.queryFiles(
                name(),
                IntStream.rangeClosed(1, QUERIES)
                        .mapToObj(number -> "q" + number)
                        .toList());
    }

    private <E extends TpchEntity> Stream<Object[]> rows(TpchTable<E> table) {
        return StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false)
                .map(entity -> table.getColumns().stream()
                        .map(column -> value(column, entity))
                        .toArray());
    }

    private static DataType type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> Primitive.BIGINT;
            case INTEGER -> Primitive.INT;
            case DATE -> Primitive.DATE;
            case DOUBLE -> MONEY;
            case VARCHAR -> Primitive.STRING;
        };
    }

    private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(entity);
            case INTEGER -> column.getInteger(entity);
            case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
            case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), MONEY.scale());
            case VARCHAR -> column.getString(entity);
        };
    }
}

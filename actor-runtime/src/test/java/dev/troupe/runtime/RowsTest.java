package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Row;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowsTest {
    @Test
    void eachTypeComesOutAsRowsPromise() {
        Map<DataType, Object> values = Map.of(
                Primitive.BIGINT,
                Long.MIN_VALUE,
                Primitive.INT,
                -7,
                Primitive.SMALLINT,
                (short) 3,
                Primitive.BOOLEAN,
                true,
                Primitive.FLOAT,
                1.5f,
                Primitive.DOUBLE,
                -0.0,
                Primitive.STRING,
                "naïve",
                Primitive.DATE,
                LocalDate.of(1969, 12, 31),
                new DecimalType(5, 2),
                new BigDecimal("-1.50"),
                new DecimalType(38, 1),
                new BigDecimal("123456789012345678901234567.8"));
        values.forEach((type, value) -> {
            VectorBuilder flat = VectorBuilder.unreserved(type);
            flat.appendValue(Values.fromExternal(value, type));
            flat.appendValue(null);
            Batch batch =
                    Batch.of(2, List.of(flat.vector(), Vectors.constant(type, Values.fromExternal(value, type), 2)));

            List<Row> rows = Rows.of(batch, StructType.of(new StructField("a", type), new StructField("b", type)));

            assertThat(rows).map(row -> row.get(0)).containsExactly(value, null);
            assertThat(rows).map(row -> row.get(1)).containsExactly(value, value);
        });
    }
}

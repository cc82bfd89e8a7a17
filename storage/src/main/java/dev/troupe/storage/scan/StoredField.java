package dev.troupe.storage.scan;

import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.function.Function;

/** A column as the footer of a file describes it. */
public interface StoredField {
    String name();

    /** Whether each of its values is also one of {@code wanted}. */
    boolean widensTo(DataType wanted);

    /**
     * The column to read {@code field} from, among those that have its name.
     *
     * @param types fails for a column whose type Troupe lacks
     */
    static <F extends StoredField> F choose(
            List<F> namesakes, StructField field, Function<F, DataType> types, ByteSource file) {
        if (namesakes.size() > 1) {
            throw file.failure("it has " + namesakes.size() + " columns named `" + field.name() + "`", null);
        }
        F column = namesakes.getFirst();
        if (!column.widensTo(field.dataType())) {
            throw file.failure(
                    "its column `%s` is %s, which cannot be read as %s"
                            .formatted(
                                    column.name(),
                                    types.apply(column).sql(),
                                    field.dataType().sql()),
                    null);
        }
        return column;
    }
}

package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The values of one page that are not NULL. They are asked for by position, and those before the ones that were read are gone. */
interface PageValues {
    Vector read(int from, int count, Scratch out);

    /** The values at {@code from + rows[i]}, which never descend; or null if it is as cheap to read them all. */
    default @Nullable Vector pick(int from, int[] rows, int count, Scratch out) {
        return null;
    }

    /** These values with {@code conversion} applied to them. */
    default PageValues converted(Conversion conversion) {
        PageValues stored = this;
        return new PageValues() {
            @Override
            public Vector read(int from, int count, Scratch out) {
                return conversion.apply(stored.read(from, count, out), count, out);
            }

            @Override
            public @Nullable Vector pick(int from, int[] rows, int count, Scratch out) {
                Vector few = stored.pick(from, rows, count, out);
                return few == null ? null : conversion.apply(few, count, out);
            }
        };
    }
}

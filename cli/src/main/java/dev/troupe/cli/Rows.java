package dev.troupe.cli;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.io.PrintWriter;
import java.util.function.Consumer;

/** The rows of a result, for as long as somebody reads what is printed. */
final class Rows {
    private static final int ROWS_BETWEEN_CHECKS = 1 << 12;

    private final Result result;
    private final PrintWriter out;
    private long count;

    Rows(Result result, PrintWriter out) {
        this.result = result;
        this.out = out;
    }

    StructType schema() {
        return result.schema();
    }

    /** How many have been read. */
    long count() {
        return count;
    }

    void forEach(Consumer<Row> action) {
        for (Row row = result.next(); row != null; row = result.next()) {
            action.accept(row);
            if (++count % ROWS_BETWEEN_CHECKS == 0) {
                check();
            }
        }
    }

    /** Fails if the pipe has closed or the disk is full, which a {@code PrintWriter} would keep to itself. */
    void check() {
        if (out.checkError()) {
            throw new TroupeException(ErrorCode.FAILED_WRITE_FILE, "The output cannot be written.");
        }
    }
}

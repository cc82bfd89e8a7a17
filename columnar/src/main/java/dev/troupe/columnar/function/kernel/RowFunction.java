package dev.troupe.columnar.function.kernel;

/** Computes one row: it reads the arguments from the cursor, and sets or rejects the result there. */
public interface RowFunction {
    void apply(Cursor row);
}

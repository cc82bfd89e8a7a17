package dev.troupe.columnar.function.kernel;

/** A predicate on a range of bytes. */
public interface TextTest {
    boolean test(byte[] data, int start, int end);
}

package dev.troupe.benchmarks;

/** A reason, fit to print, why a benchmark cannot go on. */
final class BenchException extends RuntimeException {
    BenchException(String message) {
        super(message);
    }
}

package dev.troupe;

import dev.troupe.spi.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The ways in which a program takes the rows of a running query. */
final class Results {
    private Results() {}

    /** The result is closed with the stream, after the last row, or by a failure. */
    static Stream<Row> stream(Result result) {
        Spliterator<Row> rows =
                new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
                    private boolean ended;

                    @Override
                    public boolean tryAdvance(Consumer<? super Row> reader) {
                        if (ended) {
                            return false;
                        }
                        ended = true;
                        try {
                            Row row = result.next();
                            if (row != null) {
                                reader.accept(row);
                                ended = false;
                            }
                            return !ended;
                        } finally {
                            if (ended) {
                                result.close();
                            }
                        }
                    }
                };
        return StreamSupport.stream(rows, false).onClose(result::close);
    }

    static <T> List<T> collect(Result result, Function<Row, T> decoder) {
        try (result) {
            List<T> values = new ArrayList<>();
            for (Row row = result.next(); row != null; row = result.next()) {
                values.add(decoder.apply(row));
            }
            return values;
        }
    }

    static <T> CompletableFuture<List<T>> collectAsync(Result result, Function<Row, T> decoder) {
        CompletableFuture<List<T>> future = new CompletableFuture<>();
        // Not supplyAsync, which would leave the result open if the future were cancelled before its task began.
        Thread.ofVirtual().name("troupe-collect").start(() -> {
            try {
                future.complete(collect(result, decoder));
            } catch (RuntimeException | Error e) {
                future.completeExceptionally(e);
            }
        });
        var _ = future.whenComplete((_, failure) -> {
            if (failure != null) {
                result.cancel();
            }
        });
        return future;
    }
}

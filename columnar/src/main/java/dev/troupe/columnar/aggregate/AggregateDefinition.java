package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.function.Signature;

/** An aggregate function with its names and its line in the reference. */
record AggregateDefinition(Signature signature, AggregateFunction function) {
    static AggregateDefinition aggregate(String usage, String description, AggregateFunction function) {
        return new AggregateDefinition(Signature.of(usage, description), function);
    }

    AggregateDefinition alias(String... aliases) {
        return new AggregateDefinition(signature.alias(aliases), function);
    }
}

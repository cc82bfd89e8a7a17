package dev.troupe;

import dev.troupe.syntax.Statement;
import dev.troupe.types.DataType;
import dev.troupe.udf.UDF0;
import dev.troupe.udf.UDF1;
import dev.troupe.udf.UDF10;
import dev.troupe.udf.UDF2;
import dev.troupe.udf.UDF3;
import dev.troupe.udf.UDF4;
import dev.troupe.udf.UDF5;
import dev.troupe.udf.UDF6;
import dev.troupe.udf.UDF7;
import dev.troupe.udf.UDF8;
import dev.troupe.udf.UDF9;

/** Gives users' functions names in a session's SQL. A name hides an earlier function of that name, a built-in scalar one too. */
public final class UDFRegistration {
    private final Session session;

    UDFRegistration(Session session) {
        this.session = session;
    }

    /** Registers a function, and returns it under its new name. */
    public UserDefinedFunction register(String name, UserDefinedFunction function) {
        UserDefinedFunction named = function.withName(name);
        session.run(new Statement.RegisterFunction(named.definition()));
        return named;
    }

    /** Registers a function of no arguments. */
    public UserDefinedFunction register(String name, UDF0<?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of one argument. */
    public UserDefinedFunction register(String name, UDF1<?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of two arguments. */
    public UserDefinedFunction register(String name, UDF2<?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of three arguments. */
    public UserDefinedFunction register(String name, UDF3<?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of four arguments. */
    public UserDefinedFunction register(String name, UDF4<?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of five arguments. */
    public UserDefinedFunction register(String name, UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of six arguments. */
    public UserDefinedFunction register(String name, UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of seven arguments. */
    public UserDefinedFunction register(String name, UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of eight arguments. */
    public UserDefinedFunction register(String name, UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of nine arguments. */
    public UserDefinedFunction register(String name, UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }

    /** Registers a function of ten arguments. */
    public UserDefinedFunction register(String name, UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, UserDefinedFunction.of(function, result));
    }
}

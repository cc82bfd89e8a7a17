package dev.troupe.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** Describes the parameters of a statement. None has a type of its own: it takes that of the value that is set. */
record ParametersMetaData(int count) implements ParameterMetaData, Unwrappable {
    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int getParameterType(int parameter) throws SQLException {
        return checked(parameter, Types.JAVA_OBJECT);
    }

    @Override
    public String getParameterTypeName(int parameter) throws SQLException {
        return checked(parameter, "ANY");
    }

    @Override
    public String getParameterClassName(int parameter) throws SQLException {
        return checked(parameter, Object.class.getName());
    }

    @Override
    public int getParameterMode(int parameter) throws SQLException {
        return checked(parameter, parameterModeIn);
    }

    @Override
    public int isNullable(int parameter) throws SQLException {
        return checked(parameter, parameterNullableUnknown);
    }

    @Override
    public boolean isSigned(int parameter) throws SQLException {
        return checked(parameter, true);
    }

    @Override
    public int getPrecision(int parameter) throws SQLException {
        return checked(parameter, 0);
    }

    @Override
    public int getScale(int parameter) throws SQLException {
        return checked(parameter, 0);
    }

    private <T> T checked(int parameter, T answer) throws SQLException {
        if (parameter < 1 || parameter > count) {
            throw new SQLException(
                    "The statement has %d parameter(s), so there is no parameter %d.".formatted(count, parameter),
                    "07009");
        }
        return answer;
    }
}

package dev.troupe.udf;

import dev.troupe.TroupeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.LocalVariable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the compiler has left to be found out about a lambda. */
final class Lambdas {
    private Lambdas() {}

    /** The classes of the parameters as the user declared them, or {@code Object} for each if they are not on record. */
    static List<Class<?>> parameterTypes(ScalarFunction function) {
        try {
            if (!function.getClass().isHidden()) {
                return Stream.of(function.getClass().getMethods())
                        .filter(method -> method.getName().equals("call")
                                && !method.isBridge()
                                && method.getParameterCount() == function.arity())
                        .findFirst()
                        .map(method -> List.of(method.getParameterTypes()))
                        .orElse(Collections.nCopies(function.arity(), Object.class));
            }
            Method replace = function.getClass().getDeclaredMethod("writeReplace");
            if (!replace.trySetAccessible()) {
                return Collections.nCopies(function.arity(), Object.class);
            }
            String signature = ((SerializedLambda) replace.invoke(function)).getInstantiatedMethodType();
            return MethodType.fromMethodDescriptorString(
                            signature, function.getClass().getClassLoader())
                    .parameterList();
        } catch (ReflectiveOperationException e) {
            throw TroupeException.from(e);
        }
    }

    /** Says in the terms of the source what the captured value at {@code position} is. */
    static String describeCapture(SerializedLambda lambda, int position, ClassLoader loader) {
        List<CodeElement> body = body(lambda, loader);
        boolean hasReceiver = lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic;
        if (hasReceiver && position == 0) {
            String fields = body.stream()
                    .flatMap(element -> element instanceof FieldInstruction read
                                    && read.opcode() == Opcode.GETFIELD
                                    && read.owner().asInternalName().equals(lambda.getImplClass())
                            ? Stream.of("`" + read.name() + "`")
                            : Stream.empty())
                    .distinct()
                    .collect(Collectors.joining(", "));
            return fields.isEmpty()
                    ? "it captures an object in order to call its method"
                    : "it captures `this` in order to read the field " + fields;
        }
        return body.stream()
                .flatMap(element -> element instanceof LocalVariable local ? Stream.of(local) : Stream.empty())
                .sorted(Comparator.comparingInt(LocalVariable::slot))
                .skip(position)
                .findFirst()
                .map(local -> "it captures the variable `" + local.name() + "`")
                .orElse("it captures a variable");
    }

    private static List<CodeElement> body(SerializedLambda lambda, ClassLoader loader) {
        try (InputStream file = loader.getResourceAsStream(lambda.getImplClass() + ".class")) {
            if (file == null) {
                return List.of();
            }
            return ClassFile.of().parse(file.readAllBytes()).methods().stream()
                    .filter(method -> method.methodName().equalsString(lambda.getImplMethodName()))
                    .flatMap(method -> method.code().stream())
                    .flatMap(code -> code.elementStream())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

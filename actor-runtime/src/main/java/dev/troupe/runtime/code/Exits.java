package dev.troupe.runtime.code;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;

/** Turns a job's calls of {@code System.exit} on a node into exceptions. It guards against mistakes, and is no sandbox. */
public final class Exits {
    private static final Set<String> METHODS =
            Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");
    private static final ClassDesc SELF = ClassDesc.of(Exits.class.getName());

    private Exits() {}

    /** Stands in for {@link System#exit}. */
    @SuppressWarnings("DoNotCallSuggester") // Rewritten classes call it.
    public static void refuse(int status) {
        throw new IllegalStateException(
                "It tried to exit with status " + status + ", but code that runs on a worker may not end it");
    }

    /** Stands in for {@link Runtime#exit} and {@link Runtime#halt}. */
    public static void refuse(Runtime unused, int status) {
        refuse(status);
    }

    /** The class with such calls replaced. Empty if it has none, or cannot be parsed, which the JVM explains better. */
    static Optional<byte[]> disarm(byte[] bytes, ClassLoader loader) {
        ClassFile format = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver().orElse(ClassHierarchyResolver.ofResourceParsing(loader))));
        try {
            ClassModel model = format.parse(bytes);
            boolean exits = StreamSupport.stream(model.constantPool().spliterator(), false)
                    .anyMatch(entry -> entry instanceof MemberRefEntry method && isExit(method));
            return exits
                    ? Optional.of(format.transformClass(model, ClassTransform.transformingMethodBodies(Exits::replace)))
                    : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static void replace(CodeBuilder code, CodeElement element) {
        if (element instanceof InvokeInstruction call && isExit(call.method())) {
            MethodTypeDesc type = call.typeSymbol();
            code.invokestatic(
                    SELF,
                    "refuse",
                    call.opcode() == Opcode.INVOKESTATIC
                            ? type
                            : type.insertParameterTypes(0, call.owner().asSymbol()));
        } else {
            code.with(element);
        }
    }

    private static boolean isExit(MemberRefEntry method) {
        return METHODS.contains(
                method.owner().asInternalName() + "." + method.name().stringValue());
    }
}

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The student's classes, and their members in a fixed order. Listing them runs no code. */
final class GauntletProject {
    final List<Class<?>> classes = new ArrayList<>();
    final ClassLoader loader;

    GauntletProject(ClassLoader loader) throws IOException, ClassNotFoundException {
        this.loader = loader;
        for (String name : GauntletClassFiles.names()) {
            Class<?> type = Class.forName(name, false, loader);
            if (!type.isAnonymousClass() && !type.isLocalClass() && !type.isSynthetic()) {
                classes.add(type);
            }
        }
    }

    /**
     * Loads the classes again, so that their static fields start as they do in a new process. These
     * copies have loop checks, which let GauntletGuard stop an endless loop.
     */
    static GauntletProject reloaded() throws IOException, ClassNotFoundException {
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator);
        URL[] path = new URL[entries.length];
        for (int index = 0; index < path.length; index++) {
            path[index] = new File(entries[index]).toURI().toURL();
        }
        ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
        List<String> own = GauntletClassFiles.names();
        return new GauntletProject(
                new URLClassLoader(path, jdk) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        if (!own.contains(name)) {
                            return super.findClass(name);
                        }
                        try {
                            byte[] bytes = GauntletBytecode.of(name).withLoopChecks;
                            return defineClass(name, bytes, 0, bytes.length);
                        } catch (IOException unreadable) {
                            throw new ClassNotFoundException(name, unreadable);
                        }
                    }
                });
    }

    /** The top-level class that a class is, or lies in. */
    static Class<?> outermost(Class<?> type) {
        return type.getEnclosingClass() == null ? type : outermost(type.getEnclosingClass());
    }

    boolean owns(Class<?> type) {
        return classes.contains(type);
    }

    /** The type's methods, with those that it inherits from the student's other classes. */
    List<Method> methodsOf(Class<?> type) {
        List<Class<?>> owners = lineage(type);
        for (Class<?> other : classes) {
            if (other.isInterface() && other != type && other.isAssignableFrom(type)) {
                owners.add(other);
            }
        }
        List<Method> methods = new ArrayList<>();
        Set<String> signatures = new HashSet<>();
        for (Class<?> owner : owners) {
            for (Method method : sorted(owner.getDeclaredMethods())) {
                String signature = method.getName() + Arrays.toString(method.getParameterTypes());
                if (!method.isSynthetic()
                        && !Modifier.isAbstract(method.getModifiers())
                        && signatures.add(signature)) {
                    method.setAccessible(true);
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    /** The type's static fields or its instance fields, including the inherited ones. */
    List<Field> fieldsOf(Class<?> type, boolean isStatic) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner : lineage(type)) {
            for (Field field : sorted(owner.getDeclaredFields())) {
                if (Modifier.isStatic(field.getModifiers()) == isStatic) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    /** The constructors that can make an object of exactly this type. */
    static List<Constructor<?>> constructorsOf(Class<?> type) {
        List<Constructor<?>> constructors = new ArrayList<>();
        if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            for (Constructor<?> constructor : sorted(type.getDeclaredConstructors())) {
                if (!constructor.isSynthetic()) {
                    constructor.setAccessible(true);
                    constructors.add(constructor);
                }
            }
        }
        return constructors;
    }

    /** The type and its superclasses, as far as they are the student's. */
    private List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> owner = type; owns(owner); owner = owner.getSuperclass()) {
            types.add(owner);
        }
        return types;
    }

    /** Sorts members, since reflection may list them in another order in each process. */
    static <T> List<T> sorted(T[] members) {
        List<T> list = new ArrayList<>(Arrays.asList(members));
        list.sort(Comparator.comparing(Object::toString));
        return list;
    }
}

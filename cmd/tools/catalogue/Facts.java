import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.*;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.hudi.common.config.ConfigProperty;
import org.apache.xbean.asm9.*;

/**
 * Writes, as JSON, what a Hudi bundle declares about its keys. It decides nothing: merge.go does.
 * Reflection gives the declarations. The byte code gives the classes to reflect on, the calls
 * that follow each use of a key, the enums, and the keys that are only string literals.
 *
 * <p>Arguments: the bundle, and the file to write.
 */
public class Facts {
  static final String PROPERTY = Type.getDescriptor(ConfigProperty.class);
  // A key that an enum documents has that enum's name at the start of a line, then its constants.
  static final Pattern ENUM = Pattern.compile("(?m)^(org\\.apache\\.[\\w.$]+): ");
  static final int CALLS_KEPT = 8;

  static final Set<String> holders = new TreeSet<>();
  static final Map<String, Set<List<String>>> uses = new HashMap<>();
  static final Map<String, Set<String>> literals = new TreeMap<>();
  static final Map<String, List<String>> enums = new TreeMap<>();

  public static void main(String[] args) throws Exception {
    try (JarFile jar = new JarFile(args[0])) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("org/apache/(hudi|spark)/.*\\.class")) {
          new ClassReader(jar.getInputStream(entry)).accept(new Scanner(), ClassReader.SKIP_DEBUG);
        }
      }
    }
    List<Object> declarations = new ArrayList<>();
    for (String holder : holders) {
      Class<?> c = Class.forName(holder);
      for (Field f : c.getDeclaredFields()) {
        boolean isStatic = Modifier.isStatic(f.getModifiers());
        if (f.getType() == ConfigProperty.class && (isStatic || holder.endsWith("$"))) {
          f.setAccessible(true);
          Object p = f.get(isStatic ? null : c.getField("MODULE$").get(null));
          if (p != null) {
            declarations.add(describe(f, (ConfigProperty<?>) p));
          }
        }
      }
    }
    new ObjectMapper().writeValue(new java.io.File(args[1]),
        Map.of("declarations", declarations, "literals", literals, "enums", enums));
  }

  static Map<String, Object> describe(Field f, ConfigProperty<?> p) throws Exception {
    Map<String, Object> d = new TreeMap<>();
    d.put("key", p.key());
    d.put("class", f.getDeclaringClass().getName());
    d.put("aliases", p.getAlternatives());
    d.put("uses", uses.get(Type.getInternalName(f.getDeclaringClass()) + "." + f.getName()));
    if (f.getGenericType() instanceof ParameterizedType t && t.getActualTypeArguments()[0] instanceof Class<?> arg) {
      d.put("javaType", arg.getSimpleName());
    }
    if (p.hasDefaultValue()) {
      d.put("default", p.defaultValue().toString());
      d.put("javaType", p.defaultValue().getClass().getSimpleName());
    }
    Field valid = ConfigProperty.class.getDeclaredField("validValues");
    valid.setAccessible(true);
    d.put("values", valid.get(p));
    Matcher m = ENUM.matcher(p.doc());
    if (m.find()) {
      d.put("enum", m.group(1));
    } else if (p.hasDefaultValue() && p.defaultValue() instanceof Enum<?> e) {
      d.put("enum", e.getDeclaringClass().getName());
    }
    return d;
  }

  static class Scanner extends ClassVisitor {
    String name;

    Scanner() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
      this.name = name.replace('/', '.');
    }

    @Override
    public FieldVisitor visitField(int access, String field, String type, String signature, Object constant) {
      // Scala keeps an object's values in instance fields of a class whose name ends in $.
      if (type.equals(PROPERTY) && (Modifier.isStatic(access) || name.endsWith("$"))) {
        holders.add(name);
      }
      if ((access & Opcodes.ACC_ENUM) != 0) {
        enums.computeIfAbsent(name, k -> new ArrayList<>()).add(field);
      }
      literal(constant);
      return null;
    }

    void literal(Object constant) {
      if (constant instanceof String s && s.matches("hoodie\\.[\\w.-]+")) {
        literals.computeIfAbsent(s, k -> new TreeSet<>()).add(name);
      }
    }

    @Override
    public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
      return new MethodVisitor(Opcodes.ASM9) {
        String property;
        List<String> calls;

        void use(String next) {
          if (property != null && !property.equals(next)) {
            uses.computeIfAbsent(property, k -> new HashSet<>()).add(calls);
          }
          if (!Objects.equals(property, next)) {
            property = next;
            calls = new ArrayList<>();
          }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String field, String type) {
          if (opcode == Opcodes.GETSTATIC && type.equals(PROPERTY)) {
            use(owner + "." + field);
          } else if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            use(null);
          }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String called, String type, boolean onInterface) {
          if (type.equals("()" + PROPERTY)) {
            use(owner + "." + called);
          } else if (property != null && calls.size() < CALLS_KEPT) {
            calls.add(called);
          }
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
          if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
            use(null);
          }
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
          use(null);
        }

        @Override
        public void visitLdcInsn(Object constant) {
          literal(constant);
        }

        @Override
        public void visitEnd() {
          use(null);
        }
      };
    }
  }
}

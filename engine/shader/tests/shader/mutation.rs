//! Damaged shaders compile or are refused, and never panic.

use fastrand::Rng;

use crate::harness::{compile_fragment, emit_both};

const SEED_SHADER: &str = "#define TWICE( x ) ( x + x ) \n #if HLSL \n
    struct S { vec2 a ; int b [ 2 ] ; } ; uniform float u [ 8 ] ; uniform mat3 m ; uniform sampler2D g_Texture0 ;
    const vec3 c = vec3 ( 1 , 2 , 3 ) ; static float g = u [ 1 ] ; \n #endif \n
    vec2 f ( inout S s , sampler2D t , float k = 2 ) { s . b [ k ] ++ ; return texSample2D ( t , s . a ) . xy * k ; }
    void main ( ) { S s = { 1 , 2 , 3 , 4 } ; vec4 v = g ; uint n = 7 ; bool b = v . x > 1 ; mat2 w = ( mat2 ) m ;
    for ( int i = 0 ; i < 4 ; i ++ ) { if ( b ) continue ; else v . xy += f ( s , g_Texture0 ) ; n = n << i ; }
    switch ( n % 3 ) { case 0 : v = TWICE ( v ) ; break ; default : clip ( v ) ; }
    do { w [ n ] = b ? mul ( c , m ) : pow ( v , 2 ) ; } while ( ! b && n / 2 ) ;
    gl_FragColor = smoothstep ( g , 0 , max ( v , - u [ n ] ) ) + dot ( c , abs ( w . _m01 ) ) ; }";

/// Words that may stand in for one another, so that many mutants get past the parser.
const FAMILIES: [&str; 6] = [
    "float int uint bool vec2 vec3 vec4 mat2 mat3 int2x2 bool3 uint2 S void sampler2D",
    "s v n b w m c g u k t i g_Texture0 gl_FragCoord 0 1 2 7 0.5 1e38 -1 4294967295 true main() c.zz s.b m[1]",
    "+ - * / % < > << >> & | ^ && || == = += /= %= <<= ,",
    "max pow mul dot step cross fmod modf frexp reflect distance atan2 texSample2D vec4 mat2",
    "abs clip sign all length normalize transpose determinant ddx asuint asfloat countbits isnan f32tof16 CAST3 int",
    "break continue discard return",
];

fn mutant(rng: &mut Rng) -> String {
    let mut words: Vec<&str> = SEED_SHADER.split(' ').collect();
    for _ in 0..rng.usize(1..8) {
        let (here, there) = (rng.usize(..words.len()), rng.usize(..words.len()));
        let family = FAMILIES.iter().find(|family| family.split(' ').any(|word| word == words[here]));
        match (rng.u32(..24), family) {
            (0, _) => drop(words.remove(here)),
            (1, _) => words.insert(here, words[there]),
            (2, _) => {
                words.insert(here, rng.choice(["\n#", "##", "\"", "/*", "\\", "\u{e9}", "//{", "0x", "."]).unwrap())
            }
            (_, Some(family)) => words[here] = rng.choice(Vec::from_iter(family.split(' '))).unwrap(),
            _ => {}
        }
    }
    words.join(" ")
}

#[test]
fn what_the_front_end_accepts_is_valid() {
    let (mut rng, mut compiled) = (Rng::with_seed(7), 0);
    for _ in 0..4000 {
        let source = mutant(&mut rng);
        match compile_fragment(&source) {
            Ok(program) => {
                emit_both(&program).unwrap_or_else(|error| panic!("{error}\n{source}"));
                compiled += 1;
                if compiled % 16 == 0 {
                    crate::gpu::assert_links(&program);
                }
            }
            Err(error) => assert!(error.line.is_some() || error.message.contains("`main`"), "{error}\n{source}"),
        }
    }
    assert!((500..3500).contains(&compiled), "{compiled} mutants compiled");
}

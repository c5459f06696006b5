// Perspective maps of the plane. Their inverses come from the built-in `inverse`.

// The matrix by which mul(vec3(u, v, 1), matrix) takes (0, 0), (1, 0), (1, 1) and (0, 1) to the four points.
mat3 squareToQuad(vec2 p0, vec2 p1, vec2 p2, vec2 p3) {
    // The far corner is the sum of its neighbours less the origin, once each neighbour has its weight.
    vec2 toFirst = p1 - p2;
    vec2 toThird = p3 - p2;
    vec2 toOrigin = p0 - p2;
    float area = determinant(mat2(toFirst, toThird));
    vec2 areas = vec2(determinant(mat2(toOrigin, toThird)), determinant(mat2(toFirst, toOrigin)));
    vec2 weights = area == 0.0 ? 1.0 : areas / area;
    vec3 origin = vec3(p0, 1.0);
    return mat3(vec3(p1, 1.0) * weights.x - origin, vec3(p3, 1.0) * weights.y - origin, origin);
}

select name, shape, weights from models;

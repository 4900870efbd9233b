var imported = 'imported';
